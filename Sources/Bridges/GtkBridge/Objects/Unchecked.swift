/// Makes a value `Sendable` without a check. Only one thread at a time may use the value.
struct Unchecked<Value>: @unchecked Sendable {
  let value: Value
}
