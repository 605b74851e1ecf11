"""The tables of characters, campaigns, packs and submissions."""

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
        sa.Column("campaign", sa.String),
        sa.Column("campaign_seen", sa.LargeBinary),
    )
    for table in ("campaigns", "packs"):
        op.create_table(
            table,
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("name", sa.String, nullable=False),
            sa.Column("document", sa.LargeBinary, nullable=False),
        )
    op.create_table(
        "submissions",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("campaign", sa.String, nullable=False, index=True),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("received", sa.Float, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
