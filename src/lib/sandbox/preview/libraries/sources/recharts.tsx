/** Recharts 2, which most models write for, with the ways in which version 3 sizes a chart and an axis. */
import {
  Children,
  cloneElement,
  Fragment,
  isValidElement,
  useEffect,
  type ComponentType,
  type CSSProperties,
  type FunctionComponent,
  type ReactNode,
} from 'react';
import * as Recharts from 'recharts';

export * from 'recharts';

interface ChartProps {
  responsive?: boolean;
  width?: number | string;
  height?: number | string;
  style?: CSSProperties;
  className?: string;
  children?: ReactNode;
}

/** Version 2 cannot measure an axis. This holds about ten characters. */
const AUTO_AXIS_WIDTH = 80;

export const AreaChart = adapted(Recharts.AreaChart);
export const BarChart = adapted(Recharts.BarChart);
export const ComposedChart = adapted(Recharts.ComposedChart);
export const FunnelChart = adapted(Recharts.FunnelChart);
export const LineChart = adapted(Recharts.LineChart);
export const PieChart = adapted(Recharts.PieChart);
export const RadarChart = adapted(Recharts.RadarChart);
export const RadialBarChart = adapted(Recharts.RadialBarChart);
export const ScatterChart = adapted(Recharts.ScatterChart);

function adapted(original: typeof Recharts.BarChart): FunctionComponent<ChartProps> {
  const Original = original as ComponentType<ChartProps>;

  function Chart({ responsive: _responsive, children, ...props }: ChartProps): ReactNode {
    const undrawn = new Set<string>();
    const parts = adaptedParts(children, undrawn);
    const names = [...undrawn].join(', ');
    useEffect(() => {
      if (names)
        console.error(
          `Recharts 2 does not draw ${names} inside a chart. Put axes, series and tooltips directly in the chart, and your own drawing in <Customized>.`,
        );
    }, [names]);

    if (typeof props.width === 'number' && typeof props.height === 'number')
      return <Original {...props}>{parts}</Original>;
    const { width = '100%', height, style, className, ...rest } = props;
    return (
      <div className={className} style={{ width, height, ...style }}>
        <Recharts.ResponsiveContainer>
          <Original {...rest}>{parts}</Original>
        </Recharts.ResponsiveContainer>
      </div>
    );
  }
  // ResponsiveContainer knows a chart by the end of its name.
  return Object.assign(Chart, { displayName: original.displayName });
}

/** Adds to `undrawn` the page's own components, which only version 3 draws. Those of Recharts have a `displayName`. */
function adaptedParts(children: ReactNode, undrawn: Set<string>): ReactNode {
  return Children.map(children, (child) => {
    if (!isValidElement<ChartProps>(child)) return child;
    const { type, props } = child;
    if (type === Fragment) return adaptedParts(props.children, undrawn);
    if (typeof type === 'function' && !('displayName' in type)) undrawn.add(`<${type.name}>`);
    return props.width === 'auto' ? cloneElement(child, { width: AUTO_AXIS_WIDTH }) : child;
  });
}
