"""From files and pastes to puzzles, and back."""
