import {
  createContext,
  useContext,
  type ComponentProps,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import { ResponsiveContainer } from 'recharts';
import { cn } from '../common/utils';

export { Legend as ChartLegend, Tooltip as ChartTooltip } from 'recharts';

/** The label, icon and colour of each series, by its key. Each colour becomes the variable `--color-<key>`. */
export type ChartConfig = Record<
  string,
  { label?: ReactNode; icon?: ComponentType; color?: string; theme?: { light: string } }
>;

/** What Recharts tells a tooltip or a legend about one series. */
interface Item {
  dataKey?: string;
  name?: string;
  value?: number | string;
  color?: string;
  payload?: Record<string, unknown>;
}

const Config = createContext<ChartConfig>({});

const CHART =
  'flex aspect-video justify-center text-xs [&_.recharts-cartesian-axis-tick_text]:fill-muted-foreground [&_.recharts-cartesian-grid_line[stroke="#ccc"]]:stroke-border [&_.recharts-rectangle.recharts-tooltip-cursor]:fill-muted [&_.recharts-sector]:outline-none';

export function ChartContainer({
  config = {},
  className,
  style,
  children,
  ...props
}: ComponentProps<'div'> & { config?: ChartConfig; children: ReactElement }): ReactElement {
  const colours = Object.entries(config).map(([key, { color, theme }]) => [
    `--color-${key}`,
    color ?? theme?.light,
  ]);
  return (
    <Config value={config}>
      <div className={cn(CHART, className)} style={{ ...Object.fromEntries(colours), ...style }} {...props}>
        {children.type === ResponsiveContainer ? (
          children
        ) : (
          <ResponsiveContainer>{children}</ResponsiveContainer>
        )}
      </div>
    </Config>
  );
}

interface TooltipProps {
  active?: boolean;
  payload?: Item[];
  label?: string;
  className?: string;
  indicator?: 'dot' | 'line' | 'dashed';
  hideLabel?: boolean;
  hideIndicator?: boolean;
  nameKey?: string;
  labelKey?: string;
  labelFormatter?(label: ReactNode, payload: Item[]): ReactNode;
  formatter?(
    value: Item['value'],
    name: Item['name'],
    item: Item,
    index: number,
    row: Item['payload'],
  ): ReactNode;
}

export function ChartTooltipContent(props: TooltipProps): ReactNode {
  const { active, payload = [], label = '', indicator = 'dot', labelKey, labelFormatter, formatter } = props;
  const config = useContext(Config);
  if (!active || !payload[0]) return null;
  const title = (labelKey ? seriesOf(config, payload[0], labelKey) : config[label])?.label ?? label;
  return (
    <div
      className={cn(
        'grid min-w-32 gap-1.5 rounded-lg border bg-background px-2.5 py-1.5 text-xs shadow-lg',
        props.className,
      )}
    >
      {!props.hideLabel && title !== '' && (
        <div className="font-medium">{labelFormatter?.(title, payload) ?? title}</div>
      )}
      {payload.map((item, index) => (
        <div key={index} className="flex items-center gap-2">
          {formatter?.(item.value, item.name, item, index, item.payload) ?? (
            <>
              {!props.hideIndicator && (
                <Swatch item={item} className={indicator === 'dot' ? '' : 'h-3.5 w-1'} />
              )}
              <span className="grow text-muted-foreground">
                {seriesOf(config, item, props.nameKey)?.label ?? item.name}
              </span>
              <span className="font-medium tabular-nums">{item.value?.toLocaleString()}</span>
            </>
          )}
        </div>
      ))}
    </div>
  );
}

interface LegendProps {
  payload?: Item[];
  className?: string;
  nameKey?: string;
  hideIcon?: boolean;
  verticalAlign?: string;
}

export function ChartLegendContent({
  payload = [],
  className,
  nameKey,
  hideIcon,
  verticalAlign,
}: LegendProps): ReactElement {
  const config = useContext(Config);
  return (
    <div
      className={cn(
        'flex flex-wrap justify-center gap-x-4',
        verticalAlign === 'top' ? 'pb-3' : 'pt-3',
        className,
      )}
    >
      {payload.map((item, index) => {
        const { icon: Icon, label = item.value } = seriesOf(config, item, nameKey) ?? {};
        return (
          <div key={index} className="flex items-center gap-1.5 [&>svg]:size-3">
            {Icon && !hideIcon ? <Icon /> : <Swatch item={item} />}
            {label}
          </div>
        );
      })}
    </div>
  );
}

function Swatch({ item, className }: { item: Item; className?: string }): ReactElement {
  const background = (item.payload?.fill as string | undefined) ?? item.color;
  return <span className={cn('h-2.5 w-2.5 shrink-0 rounded-sm', className)} style={{ background }} />;
}

/** `key` names either a series, or a field of the row that does. */
function seriesOf(
  config: ChartConfig,
  item: Item,
  key = item.name ?? item.dataKey ?? String(item.value),
): ChartConfig[string] | undefined {
  return config[String(item.payload?.[key])] ?? config[key];
}
