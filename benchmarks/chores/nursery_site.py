"""A site for starlette-admin. It runs in the app's own venv, and keeps its database in the working folder."""

from sqlalchemy import create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from starlette.applications import Starlette
from starlette_admin.contrib.sqla import Admin, ModelView


class Base(DeclarativeBase):
    pass


class Plant(Base):
    __tablename__ = "plant"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    bed: Mapped[str]
    stock: Mapped[int]
    on_sale: Mapped[bool] = mapped_column(default=False)


class Supplier(Base):
    __tablename__ = "supplier"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    phone: Mapped[str]


engine = create_engine("sqlite:///nursery.sqlite3")
Base.metadata.create_all(engine)

admin = Admin(engine, title="Nursery", secret_key="for loopback only")
admin.add_view(ModelView(Plant))
admin.add_view(ModelView(Supplier))

app = Starlette()
admin.mount_to(app)
