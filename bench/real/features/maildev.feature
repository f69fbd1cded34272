Feature: MailDev

  Background:
    Given I am on the home page

  Scenario: Read a mail
    When I follow "Invoice"
    Then I should see "Body of Invoice."
    And I should not see "Body of Invoice reminder."

  Scenario: Search for a mail and delete it
    When I fill in "Search" with "reminder"
    And I follow "Invoice reminder"
    And I press "Delete"
    Then I should not see "Invoice reminder"

  Scenario: Delete all mail
    When I double-click "Delete all emails"
    Then I should not see "Welcome"
