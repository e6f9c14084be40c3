"""The parts of the benchmark that run on the processor. bench/run.py is their command."""
