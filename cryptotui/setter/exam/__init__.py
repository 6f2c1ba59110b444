"""Tests in the manner of Science Olympiad Codebusters: their rules, questions and paperwork."""
