Feature: Node-RED

  Background:
    Given I am on the home page

  Scenario: Rename a node
    When I double-click "Beta"
    And I fill in "Name" with "Omega"
    And I press "Done"
    And I press "Deploy"
    Then I should see "Successfully deployed"
    And I should see "Omega"

  Scenario: Delete a node
    When I double-click "Beta"
    And I press the "Delete" button
    And I press "Deploy"
    Then I should see "Successfully deployed"

  Scenario: Drag in a node
    When I fill in "filter nodes" with "inj"
    And I drag "inject" onto "Gamma"
    And I press "Deploy"
    Then I should see "Successfully deployed"
