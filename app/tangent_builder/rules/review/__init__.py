"""What the GM can say beyond deciding findings: accepting, sending back, vetoes and awards."""
