/// How much of a format to read from another application, and what to throw when that goes wrong.
package struct TransferPolicy {
  /// The longest wait for the next bytes.
  static let timeout: Duration = .seconds(5)

  /// The most bytes to accept, by MIME type.
  let limit: (String) -> Int
  let overLimit: (Int) -> any Error
  /// Thrown at the timeout.
  let stalled: any Error

  package init(
    limit: @escaping (String) -> Int, overLimit: @escaping (Int) -> any Error, stalled: any Error
  ) {
    self.limit = limit
    self.overLimit = overLimit
    self.stalled = stalled
  }
}
