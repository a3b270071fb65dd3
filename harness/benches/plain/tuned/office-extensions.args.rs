const DIRECTORY: [(&str, u16); 28] = [
    ("Accounts", 214), ("Archive", 108), ("Boardroom", 401), ("Canteen", 131),
    ("Catering", 133), ("Design", 327), ("Dispatch", 152), ("Engineering", 340),
    ("Facilities", 119), ("Garage", 102), ("Helpdesk", 255), ("Imports", 263),
    ("Laboratory", 372), ("Legal", 418), ("Library", 236), ("Mailroom", 105),
    ("Marketing", 309), ("Nurse", 199), ("Payroll", 217), ("Press", 312),
    ("Purchasing", 228), ("Quality", 366), ("Reception", 100), ("Sales", 281),
    ("Security", 111), ("Training", 433), ("Warehouse", 157), ("Workshop", 164),
];

fn main() {
    let departments: Vec<String> = std::env::args().skip(1).collect();
    for department in &departments {
        let entry = DIRECTORY.iter().find(|(name, _)| name == department);
        match entry {
            Some((_, extension)) => println!("{extension}"),
            None => println!("not listed"),
        }
    }
}
