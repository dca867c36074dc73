"""The guard on the buttons of real apps, as their own translators wrote them."""
