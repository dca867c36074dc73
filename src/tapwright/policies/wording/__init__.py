"""Works out which routine or skill a task asks for, asks the user where it is not sure, and remembers the answer."""
