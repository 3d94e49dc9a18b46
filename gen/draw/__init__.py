"""Results turned into text, tables, diagrams, charts and stepper frames, in any language."""
