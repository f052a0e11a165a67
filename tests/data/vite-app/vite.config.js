import tailwind from "@tailwindcss/vite";
import vue from "@vitejs/plugin-vue";

export default {
  plugins: [vue(), tailwind()],
  css: { devSourcemap: true },
  cacheDir: ".vite",
  optimizeDeps: { noDiscovery: true, include: ["react", "react/jsx-dev-runtime", "react-dom/client", "vue"] },
};
