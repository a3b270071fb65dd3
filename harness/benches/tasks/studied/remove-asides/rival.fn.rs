//: fn(&str) -> String
|s|s.split(['(',')']).step_by(2).collect()
