from django.db import models


class Supplier(models.Model):
    name = models.CharField(max_length=80)
    phone = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=80)
    supplier = models.ForeignKey(Supplier, on_delete=models.CASCADE)
    stock = models.PositiveIntegerField(default=0)
    on_sale = models.BooleanField(default=False)
    note = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return self.name
