fn main() {
    let order = 50;
    let (mut a, mut b, mut c, mut d) = (0, 1, 1, order);
    println!("{}/{}", a, b);
    while c <= order {
        let k = (order + b) / d;
        let next_c = k * c - a;
        let next_d = k * d - b;
        a = c;
        b = d;
        c = next_c;
        d = next_d;
        println!("{}/{}", a, b);
    }
}
