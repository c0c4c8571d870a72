"""What several commands share: arguments, the terminal, reports and checks on outputs."""
