const VERSE: &str = "\
On Monday the ferryman carried a goat,
And the river ran high round the rim of the boat.
Pull for the willows and pull for the shore,
There is room on the ferry for one fellow more.

On Tuesday the ferryman carried a stoat,
And the river ran brown round the rim of the boat.
Pull for the willows and pull for the shore,
There is room on the ferry for two fellows more.

On Wednesday the ferryman carried a coat,
And the river ran cold round the rim of the boat.
Pull for the willows and pull for the shore,
There is room on the ferry for three fellows more.

On Thursday the ferryman carried a note,
And the river ran slow round the rim of the boat.
Pull for the willows and pull for the shore,
There is room on the ferry for four fellows more.

On Friday the ferryman stayed in his bed,
And the river ran on with the ferry instead.
Wave from the willows and wave from the shore,
There is no one to row us across any more.";

fn main() {
    println!("{}", VERSE);
}
