Feature: Library database

  Scenario: db: registers a member
    When I register "Tess Young" from "Exeter" as an active member with the email "tess@example.test" and fines of 0
    Then I should see "Successfully inserted record"

  Scenario: db: reinstates the suspended member
    When I make the suspended member active again
    Then I should see "Successfully updated"

  Scenario: db: removes the book with no copies
    When I get rid of the book that has no copies left
    Then I should see "Successfully deleted"

  Scenario: db: moves a member
    When I record that "Jon Park" has moved to "Oxford"
    Then I should see "Successfully updated"

  Scenario: db: adds a column
    When I give the books table a new text column called "isbn"
    Then I should see "was added successfully"
