Feature: Shop administration

  Scenario: shop: takes an order
    When I record a pending order "ORD-9001" for "Nora Quinn" with a total of "75", placed on "2025-11-20"
    Then I should see "was added successfully"

  Scenario: shop: removes the cheapest product
    When I remove the cheapest product from the catalogue
    Then I should see "deleted"

  Scenario: shop: ships the paid orders
    When I mark all the paid orders as shipped in one go
    Then I should see "order(s) marked as shipped"

  Scenario: shop: cancels the oldest pending order
    When I cancel the pending order that has been waiting the longest
    Then I should see "was changed successfully"

  Scenario: shop: restocks a product
    When I correct the stock of "Oak table" to "25"
    Then I should see "was changed successfully"
