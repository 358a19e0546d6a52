import Glibc

/// A failed system call, worded for the user.
package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32
  private let action: String

  /// `action` completes "cannot …".
  package init(_ action: String, code: Int32) {
    self.action = action
    self.code = code
  }

  package var description: String {
    "cannot \(action): \(String(cString: strerror(code)).lowercasingFirstLetter)"
  }

  /// Makes a call again while it is interrupted, and throws if it returns -1.
  @discardableResult
  package static func check<Value: BinaryInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Value
  ) throws(SystemError) -> Value {
    while true {
      let result: Value = call()
      if result != -1 { return result }
      let code: Int32 = errno
      if code != EINTR { throw SystemError(action(), code: code) }
    }
  }
}
