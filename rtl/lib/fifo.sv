// A queue. What is pushed can be at the head in the next cycle. The user keeps count: it never
// pushes a full queue or pops an empty one. Depth is a power of two.
module fifo #(
  parameter int unsigned Width = 8,
  parameter int unsigned Depth = 16
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             push_i,
  input  logic [Width-1:0] data_i,
  input  logic             pop_i,
  output logic             valid_o,
  output logic [Width-1:0] head_o
);

  localparam int unsigned Bits = $clog2(Depth);

  logic [Bits:0] head_d, head_q, tail_q;  // the extra bit tells full from empty

  assign head_d  = head_q + (Bits + 1)'(pop_i);
  assign valid_o = head_q != tail_q;

  always_ff @(posedge clk_i) begin
    head_q <= rst_ni ? head_d : '0;
    if (push_i) tail_q <= tail_q + 1'b1;
    if (!rst_ni) tail_q <= '0;
  end

  if (Depth <= 32) begin : g_flops
    logic [Width-1:0] entries_q[Depth];
    always_ff @(posedge clk_i) if (push_i) entries_q[tail_q[Bits-1:0]] <= data_i;
    assign head_o = entries_q[head_q[Bits-1:0]];
  end else begin : g_ram
    ram #(.Width(Width), .Words(Depth)) u_entries (
      .clk_i,
      .read_address_i (head_d[Bits-1:0]),
      .read_data_o    (head_o),
      .write_i        (push_i),
      .write_address_i(tail_q[Bits-1:0]),
      .write_data_i   (data_i)
    );
  end

endmodule
