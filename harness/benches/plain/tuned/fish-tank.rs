use std::io;

const LITRES_PER_GALLON: f64 = 3.785;
const GRAVEL_KG_PER_LITRE: f64 = 0.125;

fn main() {
    let mut text = String::new();
    io::stdin().read_line(&mut text).unwrap();
    let mut numbers = text.split_whitespace();
    let length: f64 = numbers.next().unwrap().parse().unwrap();
    let width: f64 = numbers.next().unwrap().parse().unwrap();
    let height: f64 = numbers.next().unwrap().parse().unwrap();

    let litres = length * width * height / 1000.0;
    if litres < 20.0 {
        println!("Too small for fish");
        return;
    }
    let gallons = litres / LITRES_PER_GALLON;
    let gravel = litres * GRAVEL_KG_PER_LITRE;

    println!("Water: {:.1} litres", litres);
    println!("Water: {:.1} gallons", gallons);
    println!("Gravel: {:.2} kg", gravel);
    if litres + gravel > 250.0 {
        println!("You need a strong stand");
    }
}
