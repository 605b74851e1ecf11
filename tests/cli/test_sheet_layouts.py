"""`tangent sheet --layout`."""

from pypdf import PdfReader

from tangent_builder.bundled import RESOURCES


def test_a_table_sheet_is_one_leaf_that_check_judges(tangent):
    sample = RESOURCES / "samples" / "2-adept.tangent.json"
    assert tangent("sheet", sample, "-o", "leaf.pdf", "--layout", "table").code == 0
    checked = tangent("check", "leaf.pdf")
    assert (len(PdfReader("leaf.pdf").pages), checked.code) == (2, 0)
    assert "Ilyrien Sael" in checked.out
