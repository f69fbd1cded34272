Feature: Gitea

  Background:
    Given I am on "/user/login"
    And I fill in the following:
      | Username or Email Address | ada                     |
      | Password                  | {secret:GITEA_PASSWORD} |
    And I press "Sign In"

  Scenario: Create a private repository
    Given I am on "/repo/create"
    When I fill in the following:
      | Repository Name         | desks |
      | Make repository private | yes   |
      | License                 | MIT   |
    And I press "Create Repository"
    Then I should be on "/ada/desks"
    And I should see "LICENSE"

  Scenario: Open an issue with a label
    Given I am on "/ada/lamps/issues"
    When I follow "New Issue"
    And I fill in "Title" with "Bulb flickers"
    And I fill in "Leave a comment" with:
      """
      It goes on and off.
      """
    And I click "Labels"
    And I click "bug"
    And I press "Create Issue"
    Then I should see "It goes on and off."
    And I follow "Issues 4"
    And I should see "bug" in the "Bulb flickers" row

  Scenario: Close an issue with a comment
    Given I am on "/ada/lamps/issues"
    When I follow "Cable is short"
    And I fill in "Leave a comment" with "Sent a longer one"
    And I press "Comment"
    And I press "Close Issue"
    Then I should see "closed this issue"

  Scenario: Delete a label
    Given I am on "/ada/lamps/labels"
    When I click "Delete" next to "bug"
    And I press "Confirm"
    Then I should see "2 labels"
