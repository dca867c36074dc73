"""The results of a search in any app: their rows, the sizes that tell two of them apart, and their pages."""
