Feature: Ordering
  Declarative steps. A capable vision model recorded their plans, answering through assist.

  Scenario Outline: A customer orders one product
    Given I am on "/"
    And "ada" has signed in with "{secret:SHOP_PASSWORD}"
    And she has "<product>" in her cart
    When she checks out as "Ada Lovelace" with "<shipping>" shipping
    Then the order of "<product>" is confirmed

    Examples:
      | product    | shipping |
      | Floor lamp | Express  |
      | Oak chair  | Standard |
