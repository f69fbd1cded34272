Feature: Planning wiki

  Scenario: wiki: adds a task
    When I create an empty tiddler called "Rent chairs" with the tag "Task"
    Then I should see "Rent chairs"

  Scenario: wiki: reassigns a task
    When I make "Greta" the owner of the task "Order badges"
    Then I should see "Greta"

  Scenario: wiki: tags the task due last
    When I tag the task with the latest due date as "Postponed"
    Then I should see "Postponed"

  Scenario: wiki: renames a note
    When I rename the tiddler "Meeting notes" to "Kickoff minutes"
    Then I should see "Kickoff minutes"
