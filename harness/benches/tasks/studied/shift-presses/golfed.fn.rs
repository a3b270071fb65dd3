//: fn(&str) -> usize
|s|s.split(|c|c>'Z').filter(|w|w.trim()>"").count()
