"""The rules reference: topics written for players, their worked examples, and a search."""
