export default {
  framework: "@storybook/react-vite",
  stories: ["../stories/*.stories.jsx"],
  addons: ["@storybook/addon-a11y"],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  typescript: { reactDocgen: false },
};
