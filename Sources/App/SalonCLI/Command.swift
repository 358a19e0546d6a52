import Posix

/// One of `salon`'s commands. A new one is listed in `Invocation.commands`.
protocol Command: SendableMetatype {
  static var name: String { get }
  /// What follows the name.
  static var usage: String { get }
  static var summary: String { get }
  /// The flags that the command takes, beside `--library` and `--model`.
  static var flags: [Flag] { get }

  /// False if something failed, and has been reported, while the rest was done.
  @MainActor static func run(_ arguments: Arguments, in library: CommandLibrary) async throws
    -> Bool
}

/// Lets Ctrl+C, a hang-up or a request to end cancel some work, so that it can remove its temporary
/// files. It then throws `CommandError.interrupted`.
@MainActor
func interruptible<Value: Sendable>(_ work: @escaping @MainActor () async throws -> Value)
  async throws -> Value
{
  let task = Task { try await work() }
  var caught: Int32?
  let watch = TerminationWatch { number in
    caught = number
    task.cancel()
  }
  defer { withExtendedLifetime(watch) {} }
  do {
    return try await task.value
  } catch {
    throw caught.map(CommandError.interrupted) ?? error
  }
}
