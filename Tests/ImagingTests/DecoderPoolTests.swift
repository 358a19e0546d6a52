import Foundation
import Posix
import TestSupport
import Testing

@testable import Imaging

struct DecoderPoolTests {
  let scratch: Scratch
  let picture: FilePath

  init() throws {
    scratch = try Scratch()
    picture = try scratch.write("a.png", Pictures.png(0x336699))
  }

  @Test func aDecoderIsConfinedAndKillingItCostsNothingWhileItIsIdle() async throws {
    // On a busy machine the decoder would otherwise end before it is looked at.
    let pool = DecoderPool(executable: Project.program("salon-decoder"), idleSeconds: 3600)
    #expect(try await refusal(of: picture, by: pool) == nil)
    let id = try #require(pool.idle.processIDs.first)
    func read(_ name: String) throws -> String {
      String(
        decoding: try File(reading: FilePath("/proc/\(id)/\(name)")).read(upTo: 9999), as: UTF8.self
      )
    }
    #expect(try read("status").contains("Seccomp:\t2") && read("status").contains("NoNewPrivs:\t1"))
    #expect(try read("limits").contains(/Max data size +4294967296/))
    #expect(try read("status").contains("SigBlk:\t0000000000000000"))
    #expect(
      try read("environ").contains("OMP_NUM_THREADS=1") && !read("environ").contains("\0PATH="))
    kill(id, SIGKILL)
    #expect(try await refusal(of: picture, by: pool) == nil)
  }

  @Test func theSandboxForbidsSocketsProgramsAndWriting() async throws {
    let shim = Project.root.appending("Sources/C/CSandbox")
    let source = try scratch.write(
      "probe.c",
      """
      #include "CSandbox.h"
      #include <fcntl.h>
      #include <sys/socket.h>
      #include <unistd.h>
      int main(int count, char **words) {
        if (salon_sandbox_enter() != 0) return 1;
        if (socket(AF_INET, SOCK_STREAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0) return 2;
        if (open(words[1], O_WRONLY) >= 0 || unlink(words[1]) == 0 || fork() >= 0) return 3;
        execl("/bin/false", "false", NULL);
        return open(words[1], O_RDONLY) >= 0 ? 0 : 4;
      }
      """.utf8)
    try await Program.succeed(
      "cc",
      [
        "-I\(shim)/include", "\(source)", "\(shim)/salon-sandbox.c", "-lseccomp", "-o",
        "\(scratch["probe"])",
      ])
    #expect(try await Program("\(scratch["probe"])", ["\(picture)"]).finish().status == 0)
  }

  @Test func aDecoderThatDiesOrHangsCostsOnePicture() async throws {
    #expect(
      try await refusal(of: picture, by: DecoderPool(executable: FilePath("/bin/false")))
        == .crashed)
    // `cat` reads the request and never answers.
    let hanging = DecoderPool(executable: FilePath("/bin/cat"), timeoutSeconds: 1)
    #expect(try await refusal(of: picture, by: hanging) == .timedOut(seconds: 1))
  }

  @Test func aMissingDecoderIsNotThePicturesFault() async throws {
    let pool = DecoderPool(executable: scratch["missing"])
    await #expect(throws: SystemError(.start, scratch["missing"], code: ENOENT)) {
      try await refusal(of: picture, by: pool)
    }
  }

  @Test func anIdleDecoderIsEndedAndReaped() async throws {
    let decoder = try await GatedDecoder(in: scratch)
    try decoder.open()
    let pool = DecoderPool(executable: decoder.executable, idleSeconds: 0)
    #expect(try await refusal(of: picture, by: pool) == nil)
    try await decoder.waitForEnd(of: decoder.waitForStart())
    withExtendedLifetime(pool) {}
  }

  @Test func cancellingKillsADecoderThatOutlastsTheGraceAndStartsNoOther() async throws {
    let decoder = try await GatedDecoder(in: scratch)
    let pool = DecoderPool(executable: decoder.executable, idleSeconds: 3600)
    // Only a decoder that was idle is ever replaced for a second try.
    pool.warmUp(count: 1)
    try await eventually("an idle decoder") { !pool.idle.processIDs.isEmpty }
    let id = try await decoder.waitForStart()
    let task = Task { try await refusal(of: picture, by: pool) }
    try await eventually("the decode begin") { pool.idle.processIDs.isEmpty }
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    try await decoder.waitForEnd(of: id)
    #expect(try decoder.startedIDs() == [id] && pool.idle.processIDs.isEmpty)
  }

  @Test func aCancelledDecodeThatEndsWithinTheGraceKeepsItsDecoder() async throws {
    let decoder = try await GatedDecoder(in: scratch)
    let pool = DecoderPool(
      executable: decoder.executable, idleSeconds: 3600, cancellationGrace: .seconds(3600))
    let task = Task { try await refusal(of: picture, by: pool) }
    let id = try await decoder.waitForStart()
    task.cancel()
    try decoder.open()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try await refusal(of: picture, by: pool) == nil)
    #expect(try decoder.startedIDs() == [id] && pool.idle.processIDs == [id])
  }

  /// The JPEG is 1,440 × 960, and turned on its side.
  @Test(arguments: [(32, 32), (100, 120), (256, 240), (300, 360), (1024, 960)])
  func aRoughThumbnailIsUprightAndNearItsSize(size: Int, shorterSide: Int) async throws {
    let large = try await Pictures.vips(
      "resize", scratch.write("quarters.png", Pictures.quarters), scratch["large.jpg"], "12")
    let exif: [UInt8] =
      [0xFF, 0xE1, 0, 34] + "Exif\0\0MM\0*".utf8 + [
        0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0,
      ]
    let plain = try await FileSystem.contents(
      of: Pictures.vips("copy", large, scratch["plain.jpg[strip]"]))
    let shown = try await Shown(
      scratch.write("turned.jpg", plain[..<2] + exif + plain[2...]),
      .roughThumbnail(size: size, hasAlpha: nil))
    #expect(
      (shown.width, shown.height, shown.quarters) == (shorterSide, shorterSide * 3 / 2, "BRYG"))
  }
}
