import { theme } from "antd";

/** The `theme` of any @ant-design/charts plot, so that a canvas follows the app's colours and font. */
export function useChartTheme(): Record<string, unknown> {
  const { token } = theme.useToken();
  const label = { labelFill: token.colorTextDescription, labelOpacity: 1, labelFontFamily: token.fontFamily };
  return {
    color: token.colorPrimary,
    category10: [token.colorPrimary, token.cyan6, token.orange5, token.magenta5, token.green6, token.purple5],
    axis: {
      ...label,
      tick: false,
      labelSpacing: 8,
      gridStroke: token.colorBorderSecondary,
      gridStrokeOpacity: 1,
      gridLineWidth: 1,
      gridLineDash: [0, 0],
    },
    legendCategory: {
      itemLabelFill: token.colorText,
      itemLabelFillOpacity: 1,
      itemLabelFontFamily: token.fontFamily,
    },
    tooltip: {
      css: {
        ".g2-tooltip": { background: token.colorBgElevated, "font-family": token.fontFamily },
        ".g2-tooltip-title": { color: token.colorTextDescription },
        ".g2-tooltip-list-item-name-label": { color: token.colorText },
        ".g2-tooltip-list-item-value": { color: token.colorText },
      },
    },
  };
}
