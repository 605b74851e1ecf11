"""The tables of play state, and of revisions with their portraits."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "play_states",
        sa.Column("character", sa.String, primary_key=True),
        sa.Column("text", sa.String, nullable=False),
    )
    op.create_table(
        "revisions",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("character", sa.String, nullable=False, index=True),
        sa.Column("saved", sa.Float, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("portrait", sa.String),
        sa.Column("document", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "portraits",
        sa.Column("character", sa.String, primary_key=True),
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("picture", sa.LargeBinary, nullable=False),
    )
