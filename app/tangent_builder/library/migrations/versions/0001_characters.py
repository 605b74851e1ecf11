"""The table of characters."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "characters",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False, index=True),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("species", sa.String),
        sa.Column("origin", sa.String),
        sa.Column("faction", sa.String),
        sa.Column("occupation", sa.String),
        sa.Column("updated", sa.Float, nullable=False),
        sa.Column("trashed", sa.Boolean, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
