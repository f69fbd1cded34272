Feature: TodoMVC

  Background:
    Given I am on "/examples/vanillajs/"
    And I fill in "What needs to be done?" with "Buy milk" and press Enter
    And I fill in "What needs to be done?" with "Buy milk powder" and press Enter
    And I fill in "What needs to be done?" with "Walk dog" and press Enter

  Scenario: Complete a todo
    When I check "Buy milk"
    And I follow "Active"
    Then I should see "2 items left"
    And "Buy milk" appears once

  Scenario: Rename a todo
    When I double-click "Walk dog"
    And I press Control+A
    And I type "Walk cat"
    And I press Enter
    Then I should see "Walk cat"

  Scenario: Delete a todo
    When I click the button in the "Buy milk" row
    Then I should see "2 items left"

  Scenario: Clear the completed todos
    When I check "Buy milk"
    And I check "Walk dog"
    And I press "Clear completed (2)"
    Then I should see "1 item left"
    And I should not see "Walk dog"
