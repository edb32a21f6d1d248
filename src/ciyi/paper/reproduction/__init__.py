"""The paper's experiments, on the files of SemEval-2007 Task 5."""
