//! The batch runtime against plain processes, over many shapes of program.
#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use crate::fixture::{Fixture, Run, answer};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Path {
    /// The runtime models it on every input.
    Fast,
    /// It is handed to fresh processes, and the report says so.
    Deferred,
}
use Path::*;

/// A name, a verdict, a path, and the body of `main` given `n`.
type Shape = (&'static str, &'static str, Path, &'static str);

/// What goes wrong does so on the input 27 alone.
#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    // Each input meets a newborn program.
    ("static", "pass", Fast, "static mut K:u64=1;unsafe{K+=1;p(n*K)}"),
    ("zeroed-static", "pass", Fast, "static mut A:[u64;9999]=[0;9999];unsafe{A[9998]+=n;p(2*b(A[9998]))}"),
    ("thread-local", "pass", Fast, "thread_local!{static K:Cell<u64>=const{Cell::new(1)}}K.set(K.get()+1);p(n*K.get())"),
    ("once-lock", "pass", Fast, "static N:OnceLock<Vec<u64>>=OnceLock::new();p(N.get_or_init(||vec![n])[0]*2)"),
    ("leaked-lock", "pass", Fast, "static M:Mutex<()>=Mutex::new(());forget(M.try_lock().unwrap());p(n*2)"),
    ("panic-hook", "pass", Fast, "std::panic::set_hook(Box::new(move|_|p(n*2)));panic!()"),
    ("zeroed-heap", "pass", Fast, "drop(b(vec![7u64;999]));let mut v=b(vec![0;999]);v[5]+=n;p(v.iter().sum::<u64>()*2);forget(b(v))"),
    ("aligned", "pass", Fast, "#[repr(align(4096))]struct A(u64);let a=b(Box::new(A(n)));p(a.0*2+&raw const*a as u64%4096)"),
    ("churn", "pass", Fast, "for _ in 0..if n==27{200}else{3}{b(vec![1u8;1<<20]);}p(n*2)"),
    ("hash-map", "pass", Fast, "p(std::collections::HashMap::from([(1,n)])[&1]*2)"),
    ("floats", "pass", Fast, "p((b(n as f64).powf(b(1.0))*2.0+b(0f64).sin()).round() as u64)"),
    ("clock", "pass", Fast, "p(n*2+std::time::Instant::now().elapsed().as_secs()/99)"),
    ("environment", "pass", Fast, "p(n*(std::env::vars().count()+std::env::args().count()+1) as u64)"),
    ("writes-by-path", "pass", Fast, "std::fs::write(\"/dev/stdout\",(n*2).to_string()).unwrap()"),
    ("stdin-is-a-pipe", "pass", Fast, "p(n*2+std::fs::read(\"/dev/fd/0\").unwrap().len() as u64)"),
    ("rounding-mode", "pass", Fast, "p(n*2+(b(1.)+b(1e-30)>1.) as u64);unsafe{asm!(\"ldmxcsr [{}]\",in(reg)&0x5f80u32)}"),
    ("x87-mode", "pass", Fast, "let mut w=0u16;unsafe{asm!(\"fnstcw [{}]\",\"fldcw [{}]\",in(reg)&mut w,in(reg)&0x7fu16)}p(n*2+(w!=0x37f) as u64)"),
    // What older releases of std and glibc call.
    ("thread-key", "pass", Fast, "unsafe extern \"C\"{fn pthread_key_create(k:&mut u32,d:usize);fn pthread_key_delete(k:u32);fn pthread_setspecific(k:u32,v:u64);fn pthread_getspecific(k:u32)->u64;}let[mut j,mut k]=[0;2];unsafe{pthread_key_create(&mut j,0);pthread_key_create(&mut k,0);pthread_key_delete(j);pthread_setspecific(k,pthread_getspecific(k)+n);p(2*pthread_getspecific(k))}"),
    ("versioned-fstat", "pass", Fast, "unsafe extern \"C\"{fn __fxstat64(v:i32,fd:i32,s:&mut[u32;36])->i32;}let mut s=[0;36];unsafe{__fxstat64(1,0,&mut s)};p(n*2*(s[6]>>12) as u64)"),
    ("random-by-number", "pass", Fast, "unsafe extern \"C\"{fn syscall(n:i64,...)->u64;}p(n*unsafe{syscall(318,&mut 0u16,2usize,0)})"),
    // Each way of ending delivers what it really does.
    ("returns", "pass", Fast, "print!(\"{}\",n*2)"),
    ("exits", "pass", Fast, "print!(\"{}\",n*2);exit(3)"),
    ("panics", "pass", Fast, "print!(\"{}\",n*2);panic!()"),
    ("unwinds", "pass", Fast, "let _late=Late(n);panic!()"),
    ("catches", "pass", Fast, "catch_unwind(||panic!());p(n*2)"),
    ("unwinds-deep", "pass", Fast, "fn f(d:u64,k:&Cell<u64>){struct A<'a>(&'a Cell<u64>);impl Drop for A<'_>{fn drop(&mut self){self.0.set(self.0.get()+2)}}assert!(d>0);let _a=A(k);b(f as fn(_,_))(d-1,k)}let k=Cell::new(0);catch_unwind(AssertUnwindSafe(||f(n,&k)));p(k.get())"),
    ("keeps-registers", "pass", Fast, "let[c,d,e,f,g]=[1,2,3,4,5].map(|k|b(n*k));catch_unwind(||{unsafe{asm!(\"xor r12,r12;xor r13,r13;xor r14,r14;xor r15,r15\",out(\"r12\")_,out(\"r13\")_,out(\"r14\")_,out(\"r15\")_)}b(MANY)(n,n,n,n,n,n,n,n)});p(b(g)+b(f)-b(e)-b(d)-b(c)-n)"),
    ("pushed-arguments", "pass", Fast, "#[inline(never)]fn f(n:u64){let _late=b(Late(n));b(MANY)(n,n,n,n,n,n,n,n)}f(n)"),
    ("aligned-frame", "pass", Fast, "#[repr(align(256))]struct A([u8;99999],Late);let a=A([0;99999],Late(n));b(&a);panic!()"),
    ("resumes", "pass", Fast, "let _late=Late(n);std::panic::resume_unwind(catch_unwind(||panic!()).unwrap_err())"),
    ("catches-while-unwinding", "pass", Fast, "struct A;impl Drop for A{fn drop(&mut self){catch_unwind(||resume_unwind(Box::new(0)));}}let _both=(A,Late(n));panic!()"),
    ("panics-while-unwinding", "pass", Deferred, "struct A(u64);impl Drop for A{fn drop(&mut self){assert!(self.0!=27)}}let _both=(A(n),Late(n));panic!()"),
    ("unwinds-without-tables", "crash", Deferred, "#[unsafe(naked)]extern \"C-unwind\" fn f(){std::arch::naked_asm!(\"push rax;call {}\",sym g)}extern \"C-unwind\" fn g(){panic!()}let _late=Late(n);if n==27{f()}"),
    ("drops-thread-local", "pass", Fast, "thread_local!{static L:Cell<Option<Late>>=Cell::new(None)}L.set(Some(Late(n)))"),
    ("aborts-flushed", "pass", Fast, "p(n*2);abort()"),
    ("aborts-buffered", "crash", Fast, "print!(\"{}\",n*2);if n==27{abort()}"),
    ("exit-skips-drop", "wrong-answer", Fast, "let _late=Late(n);if n==27{exit(0)}"),
    ("panics-early", "crash", Fast, "assert!(n!=27);p(n*2)"),
    ("wrong", "wrong-answer", Fast, "p(n*2+(n==27) as u64)"),
    // Limits are pinned to their input.
    ("overflows", "crash", Deferred, "p(n*2+deep(if n==27{1<<30}else{9}))"),
    ("overflows-after", "pass", Deferred, "p(n*2);deep(if n==27{1<<30}else{9});"),
    ("faults", "crash", Deferred, "if n==27{unsafe{b(8 as*mut u8).write_volatile(1)}}p(n*2)"),
    ("hangs", "timeout", Deferred, "p(n*2);while b(n)==27{}"),
    ("sleeps", "timeout", Deferred, "p(n*2);if n==27{std::thread::park()}"),
    ("floods", "output-limit", Deferred, "p(n*2);while n==27{print!(\"{:9999}\",\"\")}"),
    ("floods-stderr", "output-limit", Deferred, "p(n*2);while n==27{eprint!(\"{}\",\" \".repeat(9999))}"),
    ("hogs", "memory-limit", Deferred, "p(n*2);if n==27{b(vec![1u8;1<<30]);}"),
    ("large-but-legal", "pass", Deferred, "p(n*2);if n==27{b(vec![0u8;300<<20]);}"),
    // What is not modelled is not guessed.
    ("thread", "pass", Deferred, "std::thread::spawn(move||p(n*2)).join();"),
    ("other-file", "pass", Deferred, "if n==27{std::fs::File::open(\"/dev/null\").unwrap();}p(n*2)"),
    ("libc-state", "pass", Deferred, "unsafe extern \"C\"{fn rand()->i32;fn srand(s:u32);}unsafe{let first=rand();srand(1);p(n*2+(first!=rand()) as u64)}"),
    ("raw-write", "wrong-answer", Deferred, "p(n*2);if n==27{unsafe{asm!(\"syscall\",inout(\"rax\")1=>_,in(\"rdi\")1,in(\"rsi\")b\"x\".as_ptr(),in(\"rdx\")1,out(\"rcx\")_,out(\"r11\")_)}}"),
    ("stale-memory", "pass", Deferred, "let mut v=b(Vec::<u8>::with_capacity(9));unsafe{v.set_len(1)}b(v);p(n*2)"),
    ("constructor", "pass", Deferred, "static mut K:u64=0;extern \"C\" fn set(){unsafe{K=2}}#[used]#[unsafe(link_section=\".init_array\")]static I:extern \"C\" fn()=set;p(n*unsafe{K})"),
];

const AROUND: &str =
    "use std::{arch::asm,cell::Cell,hint::black_box as b,mem::forget,panic::*,process::*,sync::*};
fn p(n:u64){println!(\"{n}\")}
fn deep(n:u64)->u64{if n==0{0}else{let a=b([0;99]);deep(n-1)+b(&a)[1]}}
const MANY:fn(u64,u64,u64,u64,u64,u64,u64,u64)=|_,_,_,_,_,_,_,_|panic!();
struct Late(u64);impl Drop for Late{fn drop(&mut self){p(self.0*2)}}
fn main(){let n:u64=std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();BODY}";

#[test]
fn the_batch_never_disagrees_with_a_plain_process() {
    let (hanging, ending): (Vec<Shape>, _) = SHAPES.iter().partition(|shape| shape.1 == "timeout");
    // Only what never ends may come near its limit, however slow the machine.
    both_ways(&hanging, "300ms");
    let batched = both_ways(&ending, "10m");
    assert!(batched.solution("libc-state")["notes"].to_string().contains("(`rand`)"));
}

/// Proves `shapes` with the batch and without, and returns the former's report.
fn both_ways(shapes: &[Shape], timeout: &str) -> Run {
    let fixture = Fixture::double_up_to(40);
    fixture.write(
        "cases/double/puzzle.toml",
        format!("timeout = '{timeout}'\noutput = '1MiB'\nrepeats = 1"),
    );
    for (name, _, _, body) in shapes {
        fixture.solution(&format!("double/{name}"), &AROUND.replace("BODY", body));
    }
    let batched = fixture.golf(&["prove", "--json"]).exits(1);
    let plain = fixture.golf(&["prove", "--json", "--fresh-process"]).exits(1);
    for (name, verdict, path, _) in shapes {
        let (mut batched, plain) = (batched.solution(name), plain.solution(name));
        assert_eq!(plain["verdict"], *verdict, "{plain:#}");
        assert!(plain["failure"].is_null() || plain["failure"]["input"] == "27\n", "{plain:#}");
        // A replay hides a wrong model from the verdict, but not from the notes.
        let notes = std::mem::replace(&mut batched["notes"], plain["notes"].clone()).to_string();
        assert!(!notes.contains("disagreed"), "{name}: {notes}");
        assert_eq!(
            if notes.contains("fresh processes") { Deferred } else { Fast },
            *path,
            "{name}: {notes}"
        );
        assert_eq!(batched, plain);
    }
    batched
}

#[test]
fn every_form_takes_the_fast_path() {
    let fixture = Fixture::double_up_to(300);
    fixture
        .write("cases/double/puzzle.toml", "[forms.fn]\ntype = 'fn(u32)'\ncall = 'f(input.trim().parse().unwrap())'")
        .solution("double/a.fn", "|n|print!(\"{}\",n*2)")
        .solution("double/a.args", "fn main(){for a in std::env::args().skip(1){print!(\"{}\",2*a.parse::<u32>().unwrap())}}")
        .solution("double/a", "fn main(){print!(\"{}\",2*std::fs::read_to_string(\"/dev/fd/0\").unwrap().trim().parse::<u32>().unwrap());panic!()}");
    let run = fixture.golf(&["prove", "--json"]).exits(0);
    for name in ["a.fn", "a.args", "a", "reference"] {
        assert_eq!(run.solution(name)["notes"].to_string(), "[]", "{name}");
        assert_eq!(run.solution(name)["complete"], true);
    }
}

#[test]
fn a_disagreement_goes_to_the_plain_binary_and_is_shown() {
    // The model's one known tell: its thread id is always 1.
    let in_batch = "{unsafe extern \"C\"{safe fn gettid()->i32;}gettid()==1}";
    let fixture = Fixture::double_up_to(20);
    fixture
        .write("cases/double/puzzle.toml", "repeats = 2")
        .solution("double/shy", &answer(&format!("n*2+{in_batch} as u64")))
        .solution("double/sly", &answer(&format!("n*2+(n!=1&&n!=21&&!{in_batch}) as u64")));
    fixture.golf(&["prove", "double/shy", "-j1"]).exits(0).recorded();
    fixture.golf(&["prove", "double/sly", "-j1"]).exits(1).recorded();
}

#[test]
fn without_the_runtime_fresh_processes_do_the_work_and_the_report_says_so() {
    let fixture = Fixture::double_up_to(30);
    let run = Run::of(fixture.command(&["prove"]).env("GOLF_DISABLE", "batch"));
    run.exits(0).recorded();
}

#[test]
fn one_read_of_a_long_input_gets_what_a_real_pipe_gives() {
    let fixture = Fixture::empty();
    let domain = "pub fn inputs()->impl Iterator<Item=String>{(1..99).chain([70_000]).map(|n|\"x\".repeat(n))}";
    let length = "fn main(){print!(\"{}\",std::fs::read(\"/dev/fd/0\").unwrap().len())}";
    fixture
        .case("length/a", "x\n", "2\n")
        .write("cases/length/domain.rs", domain)
        .solution("length/reference", length)
        .solution("length/whole", length)
        .solution(
            "length/once",
            "use std::io::*;fn main(){print!(\"{}\",stdin().read(&mut[0;99999]).unwrap())}",
        );
    let run = fixture.golf(&["prove", "--json"]).exits(1);
    assert_eq!(run.solution("once")["failure"]["expected"], "70001");
    assert_eq!(run.solution("whole")["complete"], true);
}
