use std::io::stdin;

fn main() {
    let mut s = String::new();
    stdin().read_line(&mut s).unwrap();
    let views: u64 = s.trim().parse().unwrap();

    if views == 0 {
        println!("No views yet");
        return;
    }

    if views >= 1_000_000_000 {
        println!("{}.{}B views", views / 1_000_000_000, views % 1_000_000_000 / 100_000_000);
    } else if views >= 1_000_000 {
        println!("{}.{}M views", views / 1_000_000, views % 1_000_000 / 100_000);
    } else if views >= 1_000 {
        println!("{}.{}K views", views / 1_000, views % 1_000 / 100);
    } else {
        println!("{} views", views);
    }

    let goals = [100, 10_000, 500_000, 10_000_000, 2_000_000_000];
    for i in 0..goals.len() {
        if views < goals[i] {
            println!("{} more to reach level {}", goals[i] - views, i + 1);
            break;
        }
    }
}
