"""The tables of the GM's NPCs and encounters."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("npcs", "encounters"):
        op.create_table(
            table,
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("campaign", sa.String, nullable=False, index=True),
            sa.Column("name", sa.String, nullable=False),
            sa.Column("updated", sa.Float, nullable=False),
            sa.Column("document", sa.LargeBinary, nullable=False),
        )
