//: fn(std::vec::IntoIter<u8>) -> u8
|s|s.fold((0,0),|(t,d),c|if c>41{(t+d,d)}else{(t,d+81-2*c)}).0
