import Foundation
import Posix
import Synchronization
import Texts

/// An HTTP server on a free loopback port, which stops with the last reference.
package final class WebServer: Sendable {
  package struct Request: Sendable {
    /// With the query, as it was sent.
    package let target: String
    /// By lower-case name.
    package let headers: [String: String]
    fileprivate let socket: File

    package func reply(
      _ status: Int = 200, _ body: some Collection<UInt8> = [], headers: [String: String] = [:]
    ) {
      begin(
        status, headers: headers.merging(["Content-Length": "\(body.count)"]) { given, _ in given })
      send(Array(body))
    }

    package func begin(_ status: Int = 200, headers: [String: String] = [:]) {
      let lines = ["HTTP/1.1 \(status) X", "Connection: close"] + headers.map { "\($0): \($1)" }
      send(Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8))
    }

    package func waitForClose() {
      var byte: UInt8 = 0
      _ = read(socket.descriptor, &byte, 1)
    }

    /// False once the client has gone.
    @discardableResult
    package func send(_ bytes: [UInt8]) -> Bool {
      Glibc.send(socket.descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count
    }
  }

  /// Holds a reply back until it is opened.
  package final class Gate: Sendable {
    private let semaphore = DispatchSemaphore(value: 0)

    package func open() { semaphore.signal() }

    fileprivate func pass() {
      if semaphore.wait(timeout: .now() + 120) == .success { semaphore.signal() }
    }
  }

  package typealias Handler = @Sendable (Request) -> Void

  private final class State: Sendable {
    let routes = Mutex<[String: Handler]>([:])
    let requests = Mutex<[(target: String, headers: [String: String])]>([])
  }

  package let port: Int
  private let listener: File
  private let state = State()

  package init() throws {
    listener = File(
      descriptor: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0),
      name: "the server")
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let descriptor = listener.descriptor
    try withUnsafeMutableBytes(of: &address) { raw in
      let generic = raw.bindMemory(to: sockaddr.self).baseAddress
      try SystemError.check(.open, "a socket") { bind(descriptor, generic, length) }
      try SystemError.check(.open, "a socket") {
        listen(descriptor, 64) | getsockname(descriptor, generic, &length)
      }
    }
    port = Int(address.sin_port.bigEndian)
    Thread.detachNewThread { [listener, state] in
      while case let client = accept(listener.descriptor, nil, nil), client >= 0 {
        _ = fcntl(client, F_SETFD, FD_CLOEXEC)
        Thread.detachNewThread {
          Self.answer(File(descriptor: client, name: "the client"), state: state)
        }
      }
    }
  }

  deinit {
    stop()
  }

  package func stop() {
    shutdown(listener.descriptor, Int32(SHUT_RDWR))
  }

  package var requests: [(target: String, headers: [String: String])] {
    state.requests.withLock { $0 }
  }

  package func url(_ path: String) -> String { "http://127.0.0.1:\(port)\(path)" }

  /// Returns the address. Any other path gives 404.
  @discardableResult
  package func route(_ path: String, _ handler: @escaping Handler) -> String {
    state.routes.withLock { $0[path] = handler }
    return url(path)
  }

  @discardableResult
  package func serve(_ path: String, _ body: some Sequence<UInt8>, headers: [String: String] = [:])
    -> String
  {
    route(path) { [bytes = Array(body)] in $0.reply(200, bytes, headers: headers) }
  }

  /// Answers only once the gate is open.
  package func hold(_ path: String, status: Int = 200, _ body: [UInt8]) -> Gate {
    let gate = Gate()
    route(path) {
      gate.pass()
      $0.reply(status, body)
    }
    return gate
  }

  private static func answer(_ socket: File, state: State) {
    var head: [UInt8] = []
    var byte: UInt8 = 0
    while head.suffix(4) != [13, 10, 13, 10] {
      guard read(socket.descriptor, &byte, 1) == 1 else { return }
      head.append(byte)
    }
    let lines = String(decoding: head, as: UTF8.self).components(separatedBy: "\r\n")
    var headers: [String: String] = [:]
    for line in lines.dropFirst() {
      let parts = line.split(separator: ":", maxSplits: 1)
      if parts.count == 2 { headers[parts[0].lowercased()] = parts[1].trimmed }
    }
    let target = String(lines[0].split(separator: " ").dropFirst().first ?? "")
    state.requests.withLock { $0.append((target, headers)) }
    let request = Request(target: target, headers: headers, socket: socket)
    let handler = state.routes.withLock { $0[String(target.prefix { $0 != "?" })] }
    if let handler { handler(request) } else { request.reply(404) }
  }
}
