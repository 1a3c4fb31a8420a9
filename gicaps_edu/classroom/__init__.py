"""What a lecturer takes to class. All of it is made from the lessons."""
