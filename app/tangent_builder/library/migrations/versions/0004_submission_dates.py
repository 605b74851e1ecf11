"""The date of each submission's file."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("submissions", sa.Column("written", sa.Float, nullable=False, server_default="0"))
