import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** A meta tag needs no help from the host. The dev server goes without: it injects styles. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "Zeroplayer",
    short_name: "Zeroplayer",
    description: "Conway's Life and Corewar, two games that play themselves",
    background_color: "#0e1116",
    theme_color: "#0e1116",
    icons: [
      { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
      { src: "icon-192.png", sizes: "192x192", type: "image/png" },
      { src: "icon-512.png", sizes: "512x512", type: "image/png" },
    ],
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,wasm,rle,mc,s}"],
    maximumFileSizeToCacheInBytes: 16 << 20,
    inlineWorkboxRuntime: true,
    skipWaiting: true,
    clientsClaim: true,
  },
});

export default defineConfig({
  root: path("www"),
  base: "./",
  resolve: {
    alias: {
      zeroplayer: path("pkg/zeroplayer.js"),
      "zeroplayer-workbench": path("target/workbench-pkg/zeroplayer.js"),
    },
  },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es" },
  build: { outDir: path("dist"), emptyOutDir: true, target: "es2022", assetsInlineLimit: 0 },
  plugins: [contentSecurityPolicy, offline],
});
