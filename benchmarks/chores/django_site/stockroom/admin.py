from django.contrib import admin

from .models import Product, Supplier

admin.site.register(Supplier, list_display=["name", "phone"], ordering=["name"])
admin.site.register(Product, list_display=["name", "stock", "on_sale"], ordering=["name"], search_fields=["name"])
