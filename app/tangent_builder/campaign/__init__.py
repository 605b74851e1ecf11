"""What a character is judged by, and what a judgement can say."""
