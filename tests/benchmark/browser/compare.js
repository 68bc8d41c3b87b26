// Times whole frames, PNG included, beside three.js and p5.js on the same llvmpipe, and prints our
// milliseconds and the peer's, a line for each scene. The last pictures are left in the folder.
//
//   node compare.js SEEPSCAPE FOLDER
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const [seepscape, folder] = process.argv.slice(2);
const here = import.meta.dirname;
const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Milliseconds a frame. Like the peer's, this leaves out starting up and the first frame. */
function timeOurs(scene, frames) {
  const run = (last) => {
    const start = performance.now();
    execFileSync(seepscape, [
      "run", join(here, `${scene}.json`), "-o", join(folder, scene),
      "--frames", `0-${last}`, "--device", "software", "--quiet",
    ]);
    return performance.now() - start;
  };
  const startUp = Math.min(run(0), run(0));
  return (run(frames) - startUp) / frames;
}

async function openPeer(browser, scene) {
  const page = await browser.newPage();
  // The page's files are served from here, with no server and no network.
  await page.route("**/*", (route) => {
    const path = join(here, new URL(route.request().url()).pathname);
    return [".html", ".js"].includes(extname(path)) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(`http://localhost/${scene}.html`);
  await page.waitForFunction(() => window.peer);
  const renderer = await page.evaluate(() => {
    const names = peer.gl.getExtension("WEBGL_debug_renderer_info");
    return peer.gl.getParameter(names.UNMASKED_RENDERER_WEBGL);
  });
  if (!renderer.includes("llvmpipe")) throw new Error(`the browser renders with ${renderer}`);
  return page;
}

/** Milliseconds a frame, measured in the page: moving the PNG to a file is not counted. */
async function timePeer(page, scene, frames) {
  const { milliseconds, png } = await page.evaluate((count) => {
    let png = peer.png(0);
    const start = performance.now();
    for (let frame = 1; frame <= count; frame++) png = peer.png(frame);
    return { milliseconds: (performance.now() - start) / count, png };
  }, frames);
  writeFileSync(join(folder, `${scene}_peer.png`), Buffer.from(png.split(",")[1], "base64"));
  return milliseconds;
}

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  env: { ...process.env, EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
  args: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
});
try {
  for (const [scene, ourFrames, peerFrames] of [
    ["meadow", 29, 3],
    ["flight", 100, 15],
  ]) {
    const page = await openPeer(browser, scene);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(await timePeer(page, scene, peerFrames));
      ours.push(timeOurs(scene, ourFrames));
    }
    await page.close();
    console.log(median(ours), median(theirs));
  }
} finally {
  await browser.close();
}
