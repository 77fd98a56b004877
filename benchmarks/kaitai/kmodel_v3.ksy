# A version 3 kmodel, with the fields of fbs/k210_v3.layout. Arrays of numbers stay as
# bytes, and nothing is read through a substream: both are Kaitai's fastest way.
meta: {id: kmodel_v3, endian: le, bit-endian: le}
seq:
  - {id: version, type: u4}
  - {id: flags, type: u4}
  - {id: arch, type: u4}
  - {id: layers_length, type: u4}
  - {id: max_start_address, type: u4}
  - {id: main_mem_usage, type: u4}
  - {id: output_count, type: u4}
  - {id: outputs, type: v3_output, repeat: expr, repeat-expr: output_count}
  - {id: heads, type: head, repeat: expr, repeat-expr: layers_length}
  - id: layers
    type: layer(heads[_index], _io.pos + heads[_index].body_size)
    repeat: expr
    repeat-expr: layers_length
  - {id: trailing, size-eos: true}
types:
  head:
    seq:
      - {id: type, type: u4, enum: layer_type}
      - {id: body_size, type: u4}
  layer:
    params:
      - {id: head, type: head}
      - {id: end, type: u8}
    seq:
      - id: body
        type:
          switch-on: head.type
          cases:
            layer_type::add: add_layer_argument
            layer_type::quantized_add: quantized_add_layer_argument
            layer_type::global_average_pool2d: global_average_pool2d_layer_argument
            layer_type::max_pool2d: max_pool2d_layer_argument
            layer_type::quantized_max_pool2d: quantized_max_pool2d_layer_argument
            layer_type::average_pool2d: average_pool2d_layer_argument
            layer_type::quantize: quantize_layer_argument
            layer_type::dequantize: dequantize_layer_argument
            layer_type::requantize: requantize_layer_argument
            layer_type::l2_normalization: l2_normalization_layer_argument
            layer_type::softmax: softmax_layer_argument
            layer_type::concat: concatenation_layer_argument
            layer_type::quantized_concat: quantized_concatenation_layer_argument
            layer_type::fully_connected: fully_connected_layer_argument
            layer_type::tensorflow_flatten: tensorflow_flatten_layer_argument
            layer_type::resize_nearest_neighbor: resize_nearest_neighbor_layer_argument
            layer_type::quantized_resize_nearest_neighbor: quantized_resize_nearest_neighbor_layer_argument
            layer_type::channelwise_dequantize: channelwise_dequantize_layer_argument
            layer_type::logistic: logistic_layer_argument
            layer_type::k210_conv: k210_conv2d_layer_argument
            layer_type::k210_add_padding: k210_add_padding_layer_argument
            layer_type::k210_remove_padding: k210_remove_padding_layer_argument
            layer_type::k210_upload: k210_upload_layer_argument
      - {id: padding, size: "(end < _io.size ? end : _io.size) - _io.pos"}
  v3_output:
    seq:
      - {id: address, type: u4}
      - {id: size, type: u4}
  add_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_a_address, type: u4}
      - {id: main_memory_input_b_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: count, type: u4}
  quantized_add_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_a_address, type: u4}
      - {id: main_memory_input_b_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: count, type: u4}
      - {id: input_a_offset, type: s4}
      - {id: input_a_mul, type: s4}
      - {id: input_a_shift, type: s4}
      - {id: input_b_offset, type: s4}
      - {id: input_b_mul, type: s4}
      - {id: input_b_shift, type: s4}
      - {id: output_offset, type: s4}
      - {id: output_mul, type: s4}
      - {id: output_shift, type: s4}
  global_average_pool2d_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: kernel_size, type: u4}
      - {id: channels, type: u4}
  max_pool2d_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_width, type: u4}
      - {id: input_height, type: u4}
      - {id: input_channels, type: u4}
      - {id: output_width, type: u4}
      - {id: output_height, type: u4}
      - {id: output_channels, type: u4}
      - {id: kernel_width, type: u4}
      - {id: kernel_height, type: u4}
      - {id: stride_width, type: u4}
      - {id: stride_height, type: u4}
      - {id: padding_width, type: u4}
      - {id: padding_height, type: u4}
      - {id: activation, type: u4, enum: activation_function_type}
  quantized_max_pool2d_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_width, type: u4}
      - {id: input_height, type: u4}
      - {id: input_channels, type: u4}
      - {id: output_width, type: u4}
      - {id: output_height, type: u4}
      - {id: output_channels, type: u4}
      - {id: kernel_width, type: u4}
      - {id: kernel_height, type: u4}
      - {id: stride_width, type: u4}
      - {id: stride_height, type: u4}
      - {id: padding_width, type: u4}
      - {id: padding_height, type: u4}
  average_pool2d_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_width, type: u4}
      - {id: input_height, type: u4}
      - {id: input_channels, type: u4}
      - {id: output_width, type: u4}
      - {id: output_height, type: u4}
      - {id: output_channels, type: u4}
      - {id: kernel_width, type: u4}
      - {id: kernel_height, type: u4}
      - {id: stride_width, type: u4}
      - {id: stride_height, type: u4}
      - {id: padding_width, type: u4}
      - {id: padding_height, type: u4}
      - {id: activation, type: u4, enum: activation_function_type}
  quantize_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: count, type: u4}
      - {id: quant_param, type: k210_quantization_param}
  dequantize_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: count, type: u4}
      - {id: quant_param, type: k210_quantization_param}
  requantize_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: count, type: u4}
      - {id: table, size: 256}
  l2_normalization_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: channels, type: u4}
  softmax_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: channels, type: u4}
  concatenation_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_count, type: u4}
      - id: inputs_main_memory
        type: memory_range
        repeat: expr
        repeat-expr: input_count
  quantized_concatenation_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_count, type: u4}
      - id: inputs_main_memory
        type: memory_range
        repeat: expr
        repeat-expr: input_count
  fully_connected_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_channels, type: u4}
      - {id: output_channels, type: u4}
      - {id: activation, type: u4, enum: activation_function_type}
      - {id: weights, size: output_channels * input_channels * 4}
      - {id: bias, size: output_channels * 4}
  tensorflow_flatten_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: width, type: u4}
      - {id: height, type: u4}
      - {id: channels, type: u4}
  resize_nearest_neighbor_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_width, type: u4}
      - {id: input_height, type: u4}
      - {id: channels, type: u4}
      - {id: output_width, type: u4}
      - {id: output_height, type: u4}
      - {id: align_corners, type: s4}
  quantized_resize_nearest_neighbor_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: input_width, type: u4}
      - {id: input_height, type: u4}
      - {id: channels, type: u4}
      - {id: output_width, type: u4}
      - {id: output_height, type: u4}
      - {id: align_corners, type: s4}
  channelwise_dequantize_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: channels, type: u4}
      - {id: channel_size, type: u4}
      - id: quant_params
        type: k210_quantization_param
        repeat: expr
        repeat-expr: channels
  logistic_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: channels, type: u4}
  k210_conv2d_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: param_address, type: k210_conv2d_param_address}
      - {id: registers_gap, size: param_address.layer - _io.pos}
      - {id: registers, type: kpu_registers}
      - {id: weights_gap, size: param_address.weights - _io.pos}
      - {id: weights, size: registers.weight_count * (2 - (_root.flags & 1))}
      - {id: batch_norm_gap, size: param_address.bn - _io.pos}
      - id: batch_norm
        type: kpu_batch_norm
        repeat: expr
        repeat-expr: registers.output_channels
      - {id: activation_gap, size: param_address.activation - _io.pos}
      - {id: activation, type: kpu_activation}
  k210_add_padding_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: kpu_memory_output_address, type: u4}
      - {id: channels, type: u4}
  k210_remove_padding_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: main_memory_output_address, type: u4}
      - {id: channels, type: u4}
  k210_upload_layer_argument:
    seq:
      - {id: flags, type: u4}
      - {id: main_memory_input_address, type: u4}
      - {id: kpu_memory_output_address, type: u4}
      - {id: width, type: u4}
      - {id: height, type: u4}
      - {id: channels, type: u4}
  k210_quantization_param:
    seq:
      - {id: scale, type: f4}
      - {id: bias, type: f4}
  memory_range:
    seq:
      - {id: start, type: u4}
      - {id: size, type: u4}
  k210_conv2d_param_address:
    seq:
      - {id: layer, type: u4}
      - {id: weights, type: u4}
      - {id: bn, type: u4}
      - {id: activation, type: u4}
  kpu_registers:
    seq:
      - {id: interrupt_enabe, type: interrupt_enabe}
      - {id: image_addr, type: image_addr}
      - {id: image_channel_num, type: image_channel_num}
      - {id: image_size, type: image_size}
      - {id: kernel_pool_type_cfg, type: kernel_pool_type_cfg}
      - {id: kernel_load_cfg, type: kernel_load_cfg}
      - {id: kernel_offset, type: kernel_offset}
      - {id: kernel_calc_type_cfg, type: kernel_calc_type_cfg}
      - {id: write_back_cfg, type: write_back_cfg}
      - {id: conv_value, type: conv_value}
      - {id: conv_value2, type: conv_value2}
      - {id: dma_parameter, type: dma_parameter}
    instances:
      output_channels: {value: image_channel_num.o_ch_num + 1}
      weight_count:
        value: >-
          output_channels
          * (interrupt_enabe.depth_wise_layer ? 1 : image_channel_num.i_ch_num + 1)
          * (kernel_pool_type_cfg.kernel_type == kernel_type::size_3x3 ? 9 : 1)
  kpu_batch_norm:
    seq:
      - {id: norm_mul_bits, type: b24}
      - {id: norm_add_bits, type: b32}
      - {id: norm_shift, type: b4}
      - {id: reserved, type: b4}
    instances:
      norm_mul: {value: (norm_mul_bits ^ 0x800000) - 0x800000}
      norm_add: {value: (norm_add_bits ^ 0x80000000) - 0x80000000}
  kpu_activation:
    seq:
      - id: segments
        type: kpu_activation_segment
        repeat: expr
        repeat-expr: 16
      - {id: result_bias, size: 16}
  interrupt_enabe:
    seq:
      - {id: int_en, type: b1}
      - {id: ram_flag, type: b1}
      - {id: full_add, type: b1}
      - {id: depth_wise_layer, type: b1}
      - {id: reserved, type: b60}
  image_addr:
    seq:
      - {id: image_src_addr, type: b15}
      - {id: reserved0, type: b17}
      - {id: image_dst_addr, type: b15}
      - {id: reserved1, type: b17}
  image_channel_num:
    seq:
      - {id: i_ch_num, type: b10}
      - {id: reserved0, type: b22}
      - {id: o_ch_num, type: b10}
      - {id: reserved1, type: b6}
      - {id: o_ch_num_coef, type: b10}
      - {id: reserved2, type: b6}
  image_size:
    seq:
      - {id: i_row_wid, type: b10}
      - {id: i_col_high, type: b9}
      - {id: reserved0, type: b13}
      - {id: o_row_wid, type: b10}
      - {id: o_col_high, type: b9}
      - {id: reserved1, type: b13}
  kernel_pool_type_cfg:
    seq:
      - {id: kernel_type, type: b3, enum: kernel_type}
      - {id: pad_type, type: b1}
      - {id: pool_type, type: b4, enum: pool_type}
      - {id: first_stride, type: b1}
      - {id: bypass_conv, type: b1}
      - {id: load_para, type: b1}
      - {id: reserved, type: b5}
      - {id: dma_burst_size, type: b8}
      - {id: pad_value, type: b8}
      - {id: bwsx_base_addr, type: b32}
  kernel_load_cfg:
    seq:
      - {id: load_coor, type: b1}
      - {id: load_time, type: b6}
      - {id: reserved, type: b8}
      - {id: para_size, type: b17}
      - {id: para_start_addr, type: b32}
  kernel_offset:
    seq:
      - {id: coef_column_offset, type: b4}
      - {id: coef_row_offset, type: b12}
      - {id: reserved, type: b48}
  kernel_calc_type_cfg:
    seq:
      - {id: channel_switch_addr, type: b15}
      - {id: reserved, type: b1}
      - {id: row_switch_addr, type: b4}
      - {id: coef_size, type: b8}
      - {id: coef_group, type: b3}
      - {id: load_act, type: b1}
      - {id: active_addr, type: b32}
  write_back_cfg:
    seq:
      - {id: wb_channel_switch_addr, type: b15}
      - {id: reserved0, type: b1}
      - {id: wb_row_switch_addr, type: b4}
      - {id: wb_group, type: b3}
      - {id: reserved1, type: b41}
  conv_value:
    seq:
      - {id: shr_w, type: b4}
      - {id: shr_x, type: b4}
      - {id: arg_w_bits, type: b24}
      - {id: arg_x_bits, type: b24}
      - {id: reserved, type: b8}
    instances:
      arg_w: {value: (arg_w_bits ^ 0x800000) - 0x800000}
      arg_x: {value: (arg_x_bits ^ 0x800000) - 0x800000}
  conv_value2:
    seq:
      - {id: arg_add_bits, type: b40}
      - {id: reserved, type: b24}
    instances:
      arg_add: {value: (arg_add_bits ^ 0x8000000000) - 0x8000000000}
  dma_parameter:
    seq:
      - {id: send_data_out, type: b1}
      - {id: reserved, type: b15}
      - {id: channel_byte_num, type: b16}
      - {id: dma_total_byte, type: b32}
  kpu_activation_segment:
    seq:
      - {id: shift_number, type: b8}
      - {id: y_mul_bits, type: b16}
      - {id: x_start_bits, type: b36}
      - {id: reserved, type: b4}
    instances:
      y_mul: {value: (y_mul_bits ^ 0x8000) - 0x8000}
      x_start: {value: (x_start_bits ^ 0x800000000) - 0x800000000}
enums:
  activation_function_type:
    0: linear
    1: relu
    2: relu6
  kernel_type:
    0: size_1x1
    1: size_3x3
  layer_type:
    0: invalid
    1: add
    2: quantized_add
    3: global_max_pool2d
    4: quantized_global_max_pool2d
    5: global_average_pool2d
    6: quantized_global_average_pool2d
    7: max_pool2d
    8: quantized_max_pool2d
    9: average_pool2d
    10: quantized_average_pool2d
    11: quantize
    12: dequantize
    13: requantize
    14: l2_normalization
    15: softmax
    16: concat
    17: quantized_concat
    18: fully_connected
    19: quantized_fully_connected
    20: tensorflow_flatten
    21: quantized_tensorflow_flatten
    22: resize_nearest_neighbor
    23: quantized_resize_nearest_neighbor
    24: channelwise_dequantize
    25: logistic
    10240: k210_conv
    10241: k210_add_padding
    10242: k210_remove_padding
    10243: k210_upload
  pool_type:
    0: none
    1: max_2_s2
    2: mean_2_s2
    3: max_4_s4
    4: mean_4_s4
    5: top_left_2_s2
    6: top_right_2_s2
    7: top_left_4_s4
    8: mean_2_s1
    9: max_2_s1
