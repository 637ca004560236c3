# Each domain gets a page on each aspect. NAME stands for the domain, and OTHER for another one.
domains:
  orders: [order, 订单]
  payments: [payment, 支付]
  refunds: [refund, 退款]
  invoices: [invoice, 发票]
  coupons: [coupon, 优惠券]
  stock: [stock, 库存]
  shipping: [shipment, 物流]
  accounts: [account, 账号]
  loyalty: [loyalty points, 积分]
  reviews: [review, 评价]
  catalogue: [product, 商品]
  carts: [cart, 购物车]
  subscriptions: [subscription, 订阅]
  suppliers: [supplier, 供应商]
  payouts: [payout, 结算]
  tickets: [support ticket, 工单]
  addresses: [address, 地址]
  giftcards: [gift card, 礼品卡]
  bookings: [booking, 预约]
  messages: [notification, 通知]

# For each language: the title, the keywords and the text.
aspects:
  business/lifecycle:
    en: [States of a NAME, 'state, status, cancel', 'A NAME starts as pending, is confirmed and then completed. It can be cancelled only while pending. A cancelled one is never reopened.']
    zh: [NAME的状态流转, '状态, 取消', NAME创建后为待处理，确认后生效，最后完成。只有待处理时可以取消，取消后不能恢复。]
  business/limits:
    en: [Limits on a NAME, 'limit, quota, maximum', 'One customer may have at most twenty a day. Above 5,000 in value a NAME is refused. Staff can raise the cap for a business customer.']
    zh: [NAME的限额, '限额, 上限, 次数', 每位客户每天最多二十次。金额超过五千的NAME会被拒绝。企业客户可由运营调高额度。]
  business/approval:
    en: [Who approves a NAME, 'approval, permission, manager', 'A manager must approve a NAME that staff changed by hand. Nobody approves their own. Trainees may only view.']
    zh: [NAME的审批, '审批, 权限, 主管', 人工修改的NAME必须由主管审批，不能审批自己提交的。实习人员只能查看。]
  business/expiry:
    en: [When a NAME expires, 'expiry, deadline, timeout', 'An unused NAME expires after thirty days, at midnight in the shop''s time. The customer is reminded three days before.']
    zh: [NAME的有效期, '过期, 有效期, 超时', 未使用的NAME三十天后零点失效，到期前三天提醒客户。]
  business/reporting:
    en: [Reports on NAME, 'report, export, statistics', 'Finance gets a monthly spreadsheet with each NAME by region. Test data is left out, and totals are before tax.']
    zh: [NAME报表, '报表, 导出, 统计', 财务每月收到按地区汇总的NAME表格，不含测试数据，合计为税前金额。]
  tech/schema:
    en: [Tables for NAME, 'table, schema, migration', 'Each NAME is one row, with its history in a second table. Add a column as nullable first, fill it in batches, then add the index.']
    zh: [NAME的表结构, '表结构, 字段, 迁移', 每个NAME一行，历史记录在另一张表。加字段先允许为空，分批回填后再建索引。]
  tech/caching:
    en: [Caching of NAME, 'cache, redis, ttl', 'A NAME is kept in Redis for five minutes. A write deletes the key after the commit. Lists are never cached.']
    zh: [NAME的缓存, '缓存, redis', NAME在 Redis 中保留五分钟，写入提交后删除对应的键。列表不缓存。]
  tech/jobs:
    en: [Nightly jobs for NAME, 'job, cron, batch', 'At two each night a scheduled job reconciles every NAME in pages of 500. It holds a lock, so only one instance runs.']
    zh: [NAME的定时任务, '定时任务, 批处理, 对账', 每晚两点的任务按每页五百条核对NAME，持有分布式锁，只有一个实例运行。]
  tech/contracts/api:
    en: [The NAME API, 'api, endpoint, pagination', 'GET lists each NAME with a cursor, and POST creates one. Errors have a code. Old mobile apps rely on every field of the response, so none may be removed.']
    zh: [NAME接口, '接口, 分页', GET 按游标返回NAME列表，POST 创建。错误带有错误码。旧版客户端依赖所有返回字段，不能删除。]
  tech/contracts/events:
    en: [Events about NAME, 'event, kafka, consumer', 'Each change to a NAME is published to Kafka through the outbox. Consumers get it at least once, and maybe out of order.']
    zh: [NAME事件, '事件, 消息, kafka', NAME每次变更都通过发件箱发布到 Kafka，消费方至少收到一次，可能乱序。]
  patterns/testing:
    en: [Testing NAME code, 'test, fixture, mock', 'Build a NAME with the factory, never by hand. Freeze the clock. Mock only the outside provider.']
    zh: [NAME的测试, '测试, 夹具', 用工厂方法构造NAME，固定时钟，只模拟外部服务。]
  patterns/validation:
    en: [Validating a NAME, 'validation, input, error message', 'Check a NAME once, at the controller, with its schema. Trim text, reject unknown fields, and name the field that is wrong.']
    zh: [NAME的参数校验, '校验, 参数', 在控制器里统一校验NAME，去掉首尾空格，拒绝未知字段，并指出哪个字段有误。]
  patterns/logging:
    en: [Logging NAME, 'log, trace, masking', 'Log the id of a NAME and the trace id. Mask phone numbers and names. Never log the whole request.']
    zh: [NAME的日志, '日志, 脱敏', 记录NAME编号和链路编号，手机号和姓名要脱敏，不要打印整个请求。]
  patterns/pitfalls/duplicates:
    en: [A NAME made twice, 'idempotency, retry, duplicate', 'A double click once created the same NAME twice. Every write needs an idempotency key with a unique index.']
    zh: [NAME重复提交, '幂等, 重试, 重复', 连续点击曾导致同一个NAME创建两次。每次写入都要带幂等键并建唯一索引。]
  patterns/pitfalls/time:
    en: [Time zones in NAME, 'time zone, utc, date', 'A NAME near midnight was counted on the wrong day. Store UTC, and convert only for display. Daylight saving skips an hour.']
    zh: [NAME的时区问题, '时区, 日期', 零点前后的NAME曾被算到错误的一天。统一存 UTC，只在展示时转换。]

# Every page also has twelve of these, so that it mentions domains and aspects that it isn't about.
asides:
  en:
    - The OTHER team asked for this after an incident, and wants to be told before it changes.
    - It works differently for a OTHER, whose status is checked by a job in the admin console.
    - Customers see the result in the mobile app and on the web, usually within a minute.
    - See the dashboard for the error rate, and the log for any request that failed or was retried.
    - An older version also wrote to the OTHER table, and some rows from that time remain.
    - Support staff can look it up by the customer's phone number or by the date.
  zh:
    - 这是OTHER团队在一次故障后提出的，修改前需要先告知他们。
    - OTHER的处理方式不同，它的状态由管理后台的任务检查。
    - 客户通常在一分钟内就能在手机端和网页上看到结果。
    - 错误率见监控面板，失败或重试的请求见日志。
    - 旧版本还会写入OTHER的表，当时的部分数据仍然保留。
    - 客服可以按客户手机号或日期查询。
