(module
  (type $unary (func (param i32) (result i32)))
  (import "host" "log" (func $log (param i32)))
  (memory 1)
  (table 1 funcref)

  (func $gcd (param $a i64) (param $b i64) (result i64)
    (loop $again
      (if (i64.eqz (local.get $b))
        (then (return (local.get $a)))
        (else
          (i64.rem_u (local.get $a) (local.get $b))
          (local.set $a (local.get $b))
          (local.set $b)
          (br $again))))
    unreachable)

  (func $mean (param $count i32) (result i32) (local $at i32) (local $sum i32)
    (block $done
      (loop $next
        (br_if $done (i32.eq (local.get $at) (local.get $count)))
        (local.set $sum (i32.add (local.get $sum) (i32.load8_u (local.get $at))))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br $next)))
    (i32.div_u (local.get $sum) (local.get $count)))

  (func $report (param $count i32)
    nop
    (memory.fill (i32.const 0) (i32.const 0) (local.get $count))
    (drop (i32x4.splat (local.get $count)))
    (call $log (call_indirect (type $unary) (call $mean (local.get $count)) (i32.const 0)))))
