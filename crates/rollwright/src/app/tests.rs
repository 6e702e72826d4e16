//! Failures that cannot be caused from outside the program.
