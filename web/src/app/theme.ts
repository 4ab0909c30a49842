import { theme, type ThemeConfig } from "antd";

export type ColorScheme = "light" | "dark";

const PALETTES = {
  light: {
    colorPrimary: "#4450cf",
    colorLink: "#4450cf",
    colorInfo: "#4450cf",
    colorPrimaryBg: "#eef0fd",
    colorInfoBg: "#f3f4fe",
    colorInfoBorder: "#d5d9f8",
    colorError: "#cf2e38",
    colorSuccessText: "#17723b",
    colorWarningText: "#8a5a00",
    colorErrorText: "#b4232c",
    colorTextBase: "#12141f",
    colorTextDescription: "#636879",
    colorTextPlaceholder: "#6c7182",
    colorBgLayout: "#f6f7f9",
    colorBorder: "#d6d9e0",
    colorBorderSecondary: "#e7e9ee",
  },
  dark: {
    colorPrimary: "#6874f5",
    colorLink: "#a9b1ff",
    colorInfo: "#6874f5",
    colorPrimaryBg: "#23264a",
    colorPrimaryText: "#b0b7ff",
    colorSuccessText: "#73d68f",
    colorWarningText: "#f0c257",
    colorErrorText: "#ff8f8f",
    colorTextDescription: "#9ba0b0",
    colorTextPlaceholder: "#888d9d",
    colorBgLayout: "#0f1015",
    colorBgContainer: "#17181f",
    colorBgElevated: "#1f2029",
    colorBorder: "#363845",
    colorBorderSecondary: "#272933",
  },
} satisfies Record<ColorScheme, ThemeConfig["token"]>;

/** antd's own shades are too faint to read on a tag. */
const TAG_TEXT = {
  light: { green7: "#17723b", gold7: "#8a5a00", orange7: "#a34700", cyan7: "#006d75" },
  dark: { purple7: "#bd9af0" },
};

export function buildTheme(scheme: ColorScheme): ThemeConfig {
  const palette = PALETTES[scheme];
  return {
    algorithm: scheme === "dark" ? theme.darkAlgorithm : theme.defaultAlgorithm,
    // <html> carries this class, which gives our own style sheets the tokens as CSS variables.
    cssVar: { key: "assay" },
    token: {
      ...palette,
      motion: !window.matchMedia("(prefers-reduced-motion: reduce)").matches,
      borderRadius: 6,
      fontSize: 13,
      fontSizeSM: 12,
      fontFamily: '"Inter Variable", system-ui, sans-serif',
      fontFamilyCode: '"JetBrains Mono Variable", ui-monospace, monospace',
    },
    components: {
      Button: { primaryShadow: "none", defaultShadow: "none", dangerShadow: "none", fontWeight: 500 },
      Menu: {
        collapsedWidth: 56,
        itemHeight: 36,
        itemMarginInline: 8,
        activeBarBorderWidth: 0,
        itemSelectedColor: palette.colorLink,
      },
      // An empty table's message is drawn in the disabled colour.
      Table: { colorTextDisabled: palette.colorTextDescription, cellPaddingInlineSM: 6 },
      Tag: {
        ...TAG_TEXT[scheme],
        colorSuccess: palette.colorSuccessText,
        colorWarning: palette.colorWarningText,
        colorError: palette.colorErrorText,
        colorInfo: palette.colorLink,
      },
      Tabs: {
        itemSelectedColor: palette.colorLink,
        itemHoverColor: palette.colorLink,
        itemActiveColor: palette.colorLink,
        horizontalMargin: "0",
        horizontalItemGutter: 24,
      },
    },
  };
}
