Feature: Shopping

  Background:
    Given I am on "/"
    And I fill in the following:
      | Username | ada                    |
      | Password | {secret:SHOP_PASSWORD} |
    And I press "Sign in"

  @smoke
  Scenario: Two items in the cart
    When I click "Add to cart" for "Desk lamp"
    And I click "Add to cart" for "Oak chair"
    And I follow "Cart"
    Then the table shows:
      | Item      | Quantity | Price   |
      | Desk lamp | 1        | $24.00  |
      | Oak chair | 1        | $120.00 |

  Scenario Outline: Choosing how to ship
    When I click "Add to cart" for "<product>"
    And I follow "Cart"
    And I press "Check out"
    And I fill in "Full name" with "Ada"
    And I select "<shipping>" from "Shipping"
    And I press "Place order"
    Then I should see "Ordered: <product>"
    And I should see "Shipping: <shipping>"

    Examples:
      | product    | shipping |
      | Floor lamp | Express  |
      | Lamp shade | Standard |
