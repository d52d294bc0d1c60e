"""What all public calls share: their options, input, threads, output and results."""
